"""The editor in the browser. The page in `page/` holds all the work; the server keeps nothing between requests.

    server, guard                   HTTP, and who may ask
    actions, tools, calls, aside    each request: a search by the library, or a job in a worker
    opening, exchange, scenes       files, links and pictures
    pens, marking, sketches         the board, to and from a `Puzzle`
    rulebook, documents             the rules, and the shape of a request

Only `server` and `guard` need the `studio` extra.
"""

"""The editor in the browser. The page in `web/studio` holds the open work, and has each change saved on the shelf.

    server, guard                               HTTP, and who may ask
    actions, shelf_actions, tools, calls, aside each request: a search by the library, or a job in a worker
    studies, publishing, jobs                   tools for the rules, booklets, and the progress of long tools
    opening, intake, keeper                     work onto the shelf, and off it
    shelf, drafts, headers                      the folder, and the texts of its files
    exchange, scenes                            downloads, links and pictures
    marking, sketches, fitting                  the board, to and from a `Puzzle`
    teaching                                    the manual, templates, and help at the cursor
    rulebook, documents                         the rules, and the shape of a request

Only `server` and `guard` need the `studio` extra.
"""

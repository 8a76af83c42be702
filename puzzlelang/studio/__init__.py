"""The studio's server. The page, in `web/studio`, holds the open work and sends it with each request.

    server, guard       HTTP, and who may ask
    routes, handlers/   each request by its name, and what answers it
    request, fields     one request, and the checks on its JSON
    worker, jobs        the process that does the studio's own work; the progress of long tools
    shelf/              the folder in which the work is kept
    work/               the work itself: rules and a board

`handlers/` builds on `shelf/`, and that on `work/`. Only `server` and `guard` need the `studio` extra.
"""

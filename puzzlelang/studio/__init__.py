"""The editor in the browser. The page in `page/` holds all the work; the server keeps nothing between requests.

    server ─ guard
           └ actions ─ tools ─ aside ─ exchange ─ scenes ─ pens ─ sketches ─ rulebook ─ documents

Only `server` and `guard` need the `studio` extra.
"""

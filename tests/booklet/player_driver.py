"""Plays a page as a solver does, by mouse or by finger. It aims by the picture's geometry, not by the page's data."""

from functools import partial

from puzzlelang.drawing import View, geometry_of
from puzzlelang.model.grids.found_clues import FoundClues

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
KEYPAD = str.maketrans("^>v<", "↑→↓←")


class Solver:
    def __init__(self, page, touch):
        self.page, self.frame, self.touch, self.problems = page, page, touch, []
        self.devtools = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("request", lambda request: request.url.startswith("file:") or self.problems.append(request.url))

    def look_at(self, puzzle):
        self.puzzle, self.geometry = puzzle, geometry_of(View(puzzle))
        self.box = self.frame.locator("#board").bounding_box()

    def status(self):
        return self.frame.locator("#status").inner_text()

    def is_solved(self):
        return self.status().startswith("Solved")

    def press(self, name, role="button"):
        control = self.frame.get_by_role(role, name=name, exact=True)
        control.tap() if self.touch else control.click()

    def choose(self, tool):
        self.press(tool, "radio")

    def stroke(self, *places):
        """A tap on one place, or a drag through several."""
        scale = self.box["width"] / self.geometry.width
        points = [(self.box["x"] + scale * x, self.box["y"] + scale * y) for x, y in map(self.geometry.point, places)]
        if self.touch:
            for kind, (x, y) in zip(["touchStart", *["touchMove"] * len(points)], points, strict=False):
                self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            for point in points[1:]:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def write(self, place, text):
        self.stroke(place)
        for key in text:
            self.press(key.translate(KEYPAD)) if self.touch else self.page.keyboard.press(key)

    def moves(self, name, values):
        """One move for each mark of a grid's answer that the puzzle does not show already."""
        puzzle, board = self.puzzle, self.puzzle.board
        grid = puzzle.genre.unknowns[name]
        if grid.form == "parts":
            return [partial(self.stroke, *board.ends(board.edge(link))) for link in sorted(board.borders(values))]
        if grid.form == "set":
            return [partial(self.stroke, place) for place in sorted(values)]
        places = sorted(values.keys() - puzzle.clues.get("clues", {}).keys())
        if grid.directed:  # 1 runs from the first end to the second
            return [partial(self.stroke, *board.ends(link)[:: 1 if values[link] == 1 else -1]) for link in places]
        if grid.form == "line":
            return [partial(self.stroke, *board.ends(link)) for link in places for _ in range(values[link])]
        if grid.form == "number" or isinstance(grid.content, FoundClues):
            return [partial(self.write, place, grid.content.token(grid, values[place])) for place in places]
        return [partial(self.pick, place, grid, grid.symbols[values[place]]) for place in places]

    def pick(self, place, grid, symbol):
        """Several arrows are dragged one by one, and any other symbol is tapped for."""
        if any(len(each.ways) > 1 for each in grid.symbols):
            for way in symbol.ways:
                self.stroke(place, self.puzzle.board.step(place, way))
        else:
            for _ in range(grid.symbols.index(symbol) + 1):
                self.stroke(place)

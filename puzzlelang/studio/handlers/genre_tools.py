"""The tools that study the rules and not one puzzle. Each replies with `blocks`: sentences, charts and pictures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import median_low

from puzzlelang import workbench
from puzzlelang.checker import catalog
from puzzlelang.drawing import View
from puzzlelang.formats.wording import counted, listed
from puzzlelang.studio.fields import Json
from puzzlelang.studio.handlers.puzzle_tools import starting_point
from puzzlelang.studio.request import Request
from puzzlelang.studio.work.rules import Rules, genre_of
from puzzlelang.support.files import read_text
from puzzlelang.workbench import calls
from puzzlelang.workbench.results import Result

Block = Json | View | str
"""A heading, a chart or a list of rules; a picture that is yet to be drawn; or a sentence."""

_RELATIONS = {"same": "The same as", "stronger": "Stronger than", "weaker": "Weaker than", "near": "Near"}
_MOST_PICTURED = 4


def survey(request: Request) -> Json:
    found = request.search_as_job(calls.survey, request.in_worker(starting_point, request.rules, request.sketch))
    return _report(request, found, list(_survey_blocks(found)))


def compare(request: Request) -> Json:
    """Compares the rules with the genre that is named `other`, on boards of the sketch's size."""
    rules, sketch = request.rules, request.sketch
    path = catalog.find_spec(request.text("other"), rules.specs.folder)
    other = request.in_worker(genre_of, Rules(read_text(path), specs=rules.specs))
    found = request.search_as_job(calls.compare, request.in_worker(genre_of, rules), other, sketch.rows, sketch.columns)
    size, title = f"{sketch.rows}x{sketch.columns}", other.title
    verdicts = {
        ("equivalent", None): f"on every {size} board, whatever the clues, your rules and {title} agree",
        ("different", "first"): f"on {size} boards, your rules are strictly stronger than {title}",
        ("different", "second"): f"on {size} boards, your rules are strictly weaker than {title}",
        ("different", None): f"your rules differ from {title}",
    }
    blocks: list[Block] = [verdicts.get((found.status, found.stronger), "no difference was found so far")]
    for witness in found.witnesses:
        blocks += _witness_blocks(witness, title)
    return _report(request, found, blocks)


def similar(request: Request) -> Json:
    found = request.search_as_job(calls.similar, request.in_worker(genre_of, request.rules))
    has_twin = any(match.relation == "same" for match in found.matches)
    blocks: list[Block] = [] if has_twin else ["no shipped genre was proved the same"]
    for rank, match in enumerate(found.matches):
        blocks.append({"heading": f"{_RELATIONS[match.relation]} {match.title}"})
        if match.size:
            blocks.append("on every {}x{} board".format(*match.size))
        if match.note:
            blocks.append(match.note)
        if match.witnesses and rank < _MOST_PICTURED:
            blocks += _witness_blocks(match.witnesses[0], match.title)
    return _report(request, found, blocks)


def _witness_blocks(witness: workbench.Witness, other: str) -> list[Block]:
    if witness.accepted_by == "first":
        sentence = f"your rules accept this, but in {other} it breaks:"
    else:
        sentence = f"{other} accepts this, but here it breaks:"
    return [
        witness.view(),
        sentence,
        {"reasons": [{"sentence": violation.sentence} for violation in witness.violations]},
    ]


def _survey_blocks(survey: workbench.Survey) -> Iterator[Block]:
    size = f"{survey.start.board.rows}x{survey.start.board.columns}"
    if survey.status == "none":
        yield f"no {size} puzzle has exactly one answer"
    if survey.blank_answers is not None:
        least = "" if survey.blank_exact else "at least "
        yield f"a blank {size} board has {least}{counted(survey.blank_answers, 'answer')}"
    if not survey.samples:
        return
    clues = [sample.clues for sample in survey.samples]
    spread = f", with {min(clues)} to {max(clues)} clues, typically {median_low(clues)}" if max(clues) else ""
    yield f"{counted(len(clues), 'puzzle')} generated{spread}"
    yield from survey.remarks
    for name, numbers in survey.impossible.items():
        yield f"no clue of `{name}` can be {listed(map(str, numbers))} at this size"
    yield _chart("Difficulty", survey.labels)
    yield from (_chart(f"Values of {name}", values) for name, values in survey.values.items())
    yield _chart("Steps that use each rule", {name: steps for name, (steps, _) in survey.rule_uses.items()})
    views = survey.views()
    yield from views[: len(views) - len(survey.motifs)]  # the others are the motifs, which follow with their sentences
    for motif in survey.motifs:
        yield motif.view(f"A pattern, {motif.times} times in {counted(motif.puzzles, 'puzzle')}")
        yield motif.step.sentence


def _chart(title: str, counts: Mapping[str, int]) -> Json:
    return {"title": title, "bars": list(counts.items())}


def _report(request: Request, result: Result, blocks: list[Block]) -> Json:
    pictures = iter(request.pictures(block for block in blocks if isinstance(block, View)))
    shown = [next(pictures) if isinstance(block, View) else block for block in blocks]
    return {"status": result.status, "partial": result.partial, "blocks": shown}

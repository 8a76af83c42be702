"""Takes a spec's text apart, with no more than its brackets to go by."""

import re
from collections import Counter

_CLOSING = {"(": ")", "{": "}"}


def statements(text):
    """The statements that bear on the answers, each on one line."""
    lines = (" ".join(each.split()) for each in re.split(r"\n(?=\S)", re.sub("//.*", "", text)))
    return [line for line in lines if line and not line.startswith(("draw ", "puzzlink "))]


def without_unused(lines):
    """The statements without any definition that the others no longer name, which would be an error."""
    words = Counter(word for line in lines for word in set(re.findall(r"\w+", re.sub('"[^"]*"', "", line))))
    kept = [line for line in lines if not ((let := re.match(r"let (\w+)", line)) and words[let[1]] == 1)]
    return lines if kept == lines else without_unused(kept)


def body_start(line):
    """Where the expression of a rule, a definition or a derived grid begins."""
    head = re.match(r'(replace )?((rule|require) \w+ "[^"]*"|clue \w+ "[^"]*" \w+ in \w+|(let|find) [^=:]*=)', line)
    return head.end() if head else len(line)


def phrase_spans(line, start=0):
    """The (start, end) of each word, call and bracket from there on, outer ones first."""
    spans = []
    for match in re.finditer(r'"[^"]*"|\w+\(?|[({]', line[start:]):
        begin, end = start + match.start(), start + match.end()
        depth = int(match[0][-1] in _CLOSING)
        while depth:
            depth += (line[end] in _CLOSING) - (line[end] in _CLOSING.values())
            end += 1
        spans.append((begin, end))
    return spans

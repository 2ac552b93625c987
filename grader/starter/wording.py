"""What the handout, the notebook and `grade list` say about an exercise's parts."""

from collections.abc import Sequence

from grader.declaration import Exercise, Function, Part

_CONSTRUCTS = {
    "for": "a for loop",
    "while": "a while loop",
    "loops": "a loop",
    "recursion": "recursion",
}


def points(amount: float) -> str:
    """As in "1 point" and "2.5 points"."""
    return "1 point" if amount == 1 else f"{amount:g} points"


def total(exercise: Exercise) -> str:
    """The points of all its parts."""
    return points(sum(part.points for _, part in exercise.parts().values()))


def outline(function: Function) -> str:
    """What it takes and gives, in no language's notation."""
    takes = ", ".join(value.name for value in function.takes)
    gives = ", ".join(value.name for value in function.returns)
    if function.script:
        text = f"{function.name}, a script"
        if takes:
            text += f" that is given {takes}"
    else:
        text = f"{function.name}({takes})"
    return f"{text} -> {gives}" if gives else text


def title(part: Part) -> str:
    """A part's title, which says if it is optional."""
    return part.title if part.required else f"{part.title} (optional)".lstrip()


def rules(part: Part) -> str:
    """What a part asks besides the right values, as sentences; "" if nothing."""
    sentences = []
    if part.prints:
        sentences.append("What it prints counts.")
    if part.forbid:
        sentences.append(f"It must not use {_constructs(part.forbid, 'or')}.")
    if part.require:
        sentences.append(f"It must use {_constructs(part.require, 'and')}.")
    return " ".join(sentences)


def summary(function: Function, part: Part) -> str:
    """A part in one line: its id, its points, its title and its rules."""
    text = f"{function.part_id(part)}, {points(part.points)}: {title(part)}".removesuffix(": ")
    return f"{text.removesuffix('.')}. {rules(part)}".rstrip()


def _constructs(names: Sequence[str], conjunction: str) -> str:
    *first, last = (_CONSTRUCTS.get(name, name) for name in names)
    return f"{', '.join(first)} {conjunction} {last}" if first else last

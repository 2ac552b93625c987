"""GitHub-flavoured Markdown, for a step summary or a comment."""

from grader.render import escape, wording
from grader.render.wording import Detail
from grader.result import Result


def render(result: Result) -> str:
    table = ["| Status | Part | Title | Points |", "|---|---|---|--:|"]
    sections = []
    for part, details in wording.without_repeats(result):
        status, part_id = wording.status(part), escape.markdown(part.id)
        shown = status if part.passed or part.skipped else f"**{status}**"
        title = escape.markdown(part.title)
        table.append(f"| {shown} | {part_id} | {title} | {wording.points(part)} |")
        if details:
            sections += [f"### {part_id}: {status}", *map(_detail, details)]
    blocks = [
        f"## {escape.markdown(wording.heading(result))}",
        f"**{wording.score(result)}**",
        "\n".join(table),
        *(_detail(Detail("Notice", notice)) for notice in result.notices),
        *sections,
        f"<sub>{escape.markdown(wording.conditions(result, with_seed=True))}</sub>",
    ]
    return "\n\n".join(blocks) + "\n"


def _detail(detail: Detail) -> str:
    # Always a label: at the start of a line, a student's "- " or "1." would be syntax.
    label = f"**{detail.label or 'Problem'}:**"
    if detail.is_code:
        return f"{label}\n{escape.markdown_code(detail.text)}"
    return f"{label} {escape.markdown(detail.text)}"

"""The geometry of a chart of wins less losses, game by game."""

from itertools import accumulate

from scorekeeper.book.statistics.standings import Result
from scorekeeper.pinochle.rounding import rounded
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.words import signed

WIDTH, HEIGHT = 320, 130
LEFT, RIGHT, MARGIN = 56, 8, 12
STEPS = 120  # about one to every two pixels
LABEL_HEIGHT = 17


def form_line(results: list[tuple[str, Result]]) -> TemplateData | None:
    games = len(results)
    if games < 2:
        return None
    leads = list(accumulate((result.value for _, result in results), initial=0))
    low, high, now = min(leads), max(leads), leads[-1]

    def x(game: int) -> int:
        return LEFT + rounded(game * (WIDTH - LEFT - RIGHT), games)

    def y(lead: int) -> int:
        return MARGIN + rounded((high - lead) * (HEIGHT - 2 * MARGIN), high - low or 1)

    # The peak and the trough are kept, so that the line reaches the marks on the axis.
    kept = {leads.index(low), leads.index(high), *(n * games // STEPS for n in range(STEPS + 1))}
    marked = [lead for lead in (high, low) if abs(y(lead) - y(0)) >= LABEL_HEIGHT]
    more, fewer = ("won", "lost") if now > 0 else ("lost", "won")
    return TemplateData(
        points=[(x(game), y(leads[game])) for game in sorted(kept)],
        levels=[("Even", y(0)), *((signed(lead, plus=True), y(lead)) for lead in marked)],
        first=results[0][0],
        last=results[-1][0],
        now=f"{abs(now)} more {more} than {fewer}." if now else "As many won as lost.",
    )

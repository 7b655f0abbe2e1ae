"""The links and forms that a game's pages offer. The web layer gives them addresses."""

from dataclasses import dataclass
from enum import StrEnum, auto
from types import SimpleNamespace

# Named values that only a template reads. Values that Python reads too have a class.
TemplateData = SimpleNamespace


class AnswerLayout(StrEnum):
    """How a question takes its answer."""

    NUMBERS = auto()
    NAMES = auto()
    CHECKS = auto()
    SEATS = auto()
    SUITS = auto()
    KEYPAD = auto()
    PILE = auto()
    NOTE = auto()


class CalculatorTab(StrEnum):
    """The calculator's tabs."""

    CARDS = auto()
    NAMES = auto()
    BID = auto()


class SignKey(StrEnum):
    """The key beside the digits: plus to add pieces up, or minus for a number below zero."""

    PLUS = "+"
    MINUS = "−"


class ButtonStyle(StrEnum):
    """A button's classes in the style sheet."""

    PLAIN = ""
    STRONG = auto()
    MINOR = auto()
    WARN = auto()
    ENOUGH = auto()
    SHORT = auto()
    OPENS_KEYS = "minor opens-keys"  # not needed beside the keys


@dataclass(frozen=True)
class GameLink:
    """A link to the game's current step, to one hand's facts, or to a question about that hand.

    An `ask` question is skipped once another phone answers it. A `change` is not.
    """

    game_id: str
    hand: int | None = None
    ask: str | None = None
    change: str | None = None
    by: AnswerLayout | None = None
    draft: str = ""


@dataclass(frozen=True)
class CalculatorLink:
    game_id: str
    mode: CalculatorTab
    hand: int | None  # None follows whichever is in play
    ask: str | None  # the question that it was opened from
    draft: str = ""


Link = GameLink | CalculatorLink


@dataclass(frozen=True)
class LinkButton:
    label: str
    link: Link
    tone: ButtonStyle = ButtonStyle.MINOR


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    tone: ButtonStyle = ButtonStyle.PLAIN
    side: int | None = None  # whose color it is drawn in
    caption: str = ""
    is_disabled: bool = False


@dataclass(frozen=True)
class TapForm:
    """The hidden fields that a tap sends with its value."""

    game_id: str
    hand: int
    fact: str
    seen: str
    correcting: bool
    context: str
    draft: str


@dataclass(frozen=True)
class TapButton:
    form: TapForm
    choice: Choice

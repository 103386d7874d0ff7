"""A review's figures and verdicts as messages, the same in the page and on the command line."""

from ...rules.core.messages import Translator, joined, template
from .data import Evaluation, Mistake, Rating, Review, Severity, Turn, Unit

_ = Translator(__file__)

_SEVERITIES = {"inaccuracy": _("Inaccuracy"), "mistake": _("Mistake"), "blunder": _("Blunder")}
LEAST_COST = {"chances": 0.005, "equity": 0.0005, "points": 0.05}  # that is not shown as 0
_KINDS = {"checker": _("checker play"), "cube": _("cube")}


def severity_name(severity: Severity) -> str:
    return _SEVERITIES[severity]


def kind_name(kind: str) -> str:
    return _KINDS.get(kind, kind)


def graph_title(review: Review) -> str:
    return _("Winning chances") if review.graph_unit == "chances" else _("Expected score")


def loss_text(loss: float, unit: Unit) -> str:
    """Without a sign: "12%", "0.085" or "14 points"."""
    if unit == "chances":
        return _("{percent:.0f}%", percent=100 * loss)
    if unit == "equity":
        return template("{equity:.3f}", equity=loss)
    return _points(round(loss, 1 if loss < 10 else 0))


def cost_text(mistake: Mistake, unit: Unit) -> str:
    """Nothing for a plain blunder whose playouts measured no loss, as in a deal already lost."""
    return loss_text(mistake.loss, unit) if mistake.loss >= LEAST_COST[unit] else ""


def _points(points: float) -> str:
    form = 1 if abs(points) == 1 else 2
    return _.ngettext("{points:g} point", "{points:g} points", form, points=points + 0.0)


def evaluation_text(evaluation: Evaluation) -> str:
    """For the first seat, as engines show it."""
    if evaluation.mate is not None:
        return f"#{evaluation.mate}"
    return template("{men:+.2f}", men=evaluation.men)


def value_text(turn: Turn, unit: Unit) -> str:
    if unit == "equity":
        return template("{equity:+.3f}", equity=turn.value)
    if unit == "points":
        return _points(round(turn.value, 1))
    chances = loss_text(turn.value, unit)
    if turn.evaluation is None:
        return chances
    return template("{chances} ({men})", chances=chances, men=evaluation_text(turn.evaluation))


def rating_text(rating: Rating, unit: Unit) -> str:
    """Nothing for a seat that was not judged. Error rates are in thousandths."""
    if rating.accuracy is None or rating.error_rate is None:
        return ""
    accuracy = _("Accuracy {percent:.0f}%", percent=rating.accuracy)
    if unit != "equity":
        return accuracy
    text = _("{accuracy}, error rate {rate:.1f}", accuracy=accuracy, rate=1000 * rating.error_rate)
    parts = [
        template("{kind} {rate:.1f}", kind=kind_name(kind), rate=1000 * part.error_rate)
        for kind, part in rating.kinds.items()
        if part.error_rate is not None
    ]
    return template("{text} ({parts})", text=text, parts=joined("; ", parts)) if parts[1:] else text


def no_mistakes_text(rating: Rating) -> str:
    """What to say of a seat that has no named error."""
    if rating.unjudged and rating.decisions:
        return _.ngettext(
            "{n} decision could not be judged.",
            "{n} decisions could not be judged.",
            rating.unjudged,
        )
    if rating.unjudged:
        return _("These decisions could not be judged.")
    return _("No clear mistake.") if rating.decisions else _("There was no choice to judge.")

"""What each move of a game of two gave up, judged by what its seat could know."""

from engine.review.findings import LABELS, Finding, accuracy_of, findings_in

__all__ = ["LABELS", "Finding", "accuracy_of", "findings_in"]

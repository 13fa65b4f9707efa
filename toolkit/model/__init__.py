"""Any language model behind an OpenAI-compatible endpoint, as an agent."""

from toolkit.model.agent import ModelAgent, OutOfTries
from toolkit.model.endpoint import EndpointDown

__all__ = ["EndpointDown", "ModelAgent", "OutOfTries"]

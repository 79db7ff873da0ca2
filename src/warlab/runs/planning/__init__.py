"""From what was asked to a run that is ready to play. All refusals happen here, before play."""

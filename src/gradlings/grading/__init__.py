"""From what a worker observed to a verdict: judging, diagnosing and explaining."""

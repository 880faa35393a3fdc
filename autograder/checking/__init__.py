"""Run cases, judge the outputs, name the mistake and show a report."""

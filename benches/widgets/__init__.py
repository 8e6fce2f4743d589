"""Measures how well benchpilot reads widgets, gauges and icons that real toolkits drew."""

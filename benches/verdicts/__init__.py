"""Counts false passes and false alarms on generated devices whose truth is known."""

"""Adds what a required pattern asks for, as the rule's compliant example has it."""

"""Naming phones by their sound."""

"""Exact odds and simulated fights. It holds no rule: it gives the rules other tables to run on."""

"""Commands that work out odds and simulate fights. They change nothing."""

"""What a creature can do now, asked of the rules that would play it."""

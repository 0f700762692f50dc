"""What the story says, beside each rule's own lines."""

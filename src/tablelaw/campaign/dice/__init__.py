"""Where dice come from, and how players can check them."""

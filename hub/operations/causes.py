def in_one_line(error: Exception) -> str:
    """Databases spread a message over several lines, and an operator is promised one."""
    return " ".join(str(error).split())

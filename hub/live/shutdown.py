import threading

begun = threading.Event()
"""Set once this process has been told to stop, before it closes its sockets."""

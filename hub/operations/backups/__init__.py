"""Backups that any later version can restore, into either database.

A backup names the migrations that its rows were written under. Restoring builds that same schema,
loads the rows, and then migrates them as any upgrade would. So no code here knows any one model,
and a released migration must never be edited, squashed away or made non-atomic.
"""

"""`poolproof audit`: the verdict on a plugin and the coverage of its source, as a folder.

It needs only the standard library. The audit of poolproof itself shares its readers and pages.
"""

"""The coverage gate and the audit folder; docs/audit.md describes them."""

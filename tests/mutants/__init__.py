"""The proofs' mutation gate: docs/proof-mutation.md."""

"""Dates and exclusion of samples, cached sketches, preferences, and drafts with their versions."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # Not in a batch: that would drop and remake `profiles`, and the drop would cascade.
    op.add_column("profiles", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("samples", sa.Column("written_on", sa.Date))
    op.add_column(
        "samples", sa.Column("is_excluded", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "sketches",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("profile_id", sa.Integer, nullable=False),
        sa.Column("key", sa.LargeBinary, nullable=False),
        sa.Column("sample_ids", sa.JSON, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sketches"),
        _owned_by_profile("sketches"),
        sa.UniqueConstraint("profile_id", "key", name="uq_sketches_profile_id_key"),
    )
    op.create_table(
        "preferences",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("profile_id", sa.Integer),
        sa.Column("value", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_preferences"),
        _owned_by_profile("preferences"),
        sa.UniqueConstraint("key", "profile_id", name="uq_preferences_key_profile_id"),
    )
    op.create_table(
        "drafts",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("is_assisted", sa.Boolean, nullable=False),
        sa.Column("file_path", sa.LargeBinary),
        sa.Column("file_digest", sa.LargeBinary),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_drafts"),
    )
    op.create_table(
        "draft_versions",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("draft_key", sa.Text, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.Column("is_assisted", sa.Boolean, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_draft_versions"),
        sa.ForeignKeyConstraint(
            ["draft_key"], ["drafts.key"], name="fk_draft_versions_draft_key", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_draft_versions_draft_key", "draft_versions", ["draft_key"])


def _owned_by_profile(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["profile_id"], ["profiles.id"], name=f"fk_{table}_profile_id", ondelete="CASCADE"
    )

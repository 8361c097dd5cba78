"""The data folder: its lock, and opening and upgrading the database file."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import IO

import duckdb

from seamline.common.errors import InputError
from seamline.store.interface import StoreInUse
from seamline.store.tables import Cursor
from seamline.store.views import view_definitions

DATABASE = "seamline.duckdb"
_LOCK = "store.lock"

# The oldest DuckDB that we support must be able to open the file.
_STORAGE_VERSION = "v1.5.0"
# Reading one trace decompresses a whole row group, while smaller ones slow every scan of the verdicts.
_ROW_GROUP_ROWS = 16_384
# DuckDB fills whatever it is given with cached blocks.
MEMORY_MB = 192
# For replaying a log, which in format 1 can hold values of any size.
MOST_MEMORY_MB = 1_024
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    # Each thread has buffers of its own within the memory limit.
    "threads": min(4, os.cpu_count() or 1),
    # A checkpoint that fails takes the database down, so none is made unasked. See `Database.checkpoint`.
    "checkpoint_threshold": "1000TB",
    "max_vacuum_tasks": 0,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}

MIGRATIONS = [
    file.read_text(encoding="utf-8")
    for file in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]


def rows_per_checkpoint() -> int:
    """A checkpoint ends a row group. DuckDB later merges those that are up to 3/4 full, and stalls writers to do it."""
    return _ROW_GROUP_ROWS * 4 // 5


def lock_folder(folder: Path) -> IO[str]:
    """Hold the folder until the returned file is closed. DuckDB's own lock would lapse while we reopen the file."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / _LOCK).open("a")
    except OSError as error:
        raise InputError(f"{folder}: cannot be used as the data folder: {error.strerror}") from None
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.close()
            raise StoreInUse(
                f"{folder}: in use by another Seamline process; stop that one, or choose another folder with --data"
            ) from None
    return lock


def connect(file: Path, *, check: bool = False, memory_mb: int = MEMORY_MB) -> Cursor:
    """A DuckDB instance of its own, whose cursors reach the file after `USE store`. `check` is `check_readable`."""
    connection = _new_instance(file, memory_mb)
    try:
        if check:
            _check(connection, file)
        _attach(connection, file, f"STORAGE_VERSION '{_STORAGE_VERSION}', ROW_GROUP_SIZE {_ROW_GROUP_ROWS}")
    except BaseException:
        connection.close()
        raise
    return connection


def _new_instance(file: Path, memory_mb: int) -> Cursor:
    config = {**_SETTINGS, "memory_limit": f"{memory_mb}MB", "temp_directory": f"{file.absolute()}.tmp"}
    return duckdb.connect(config=config).execute("SET GLOBAL TimeZone = 'UTC'; PRAGMA disable_checkpoint_on_shutdown")


def _attach(connection: Cursor, file: Path, options: str) -> None:
    quoted = str(file.absolute()).replace("'", "''")
    connection.execute(f"ATTACH '{quoted}' AS store (TYPE duckdb, {options}); USE store")


def limit_memory(cursor: Cursor, memory_mb: int) -> None:
    cursor.execute(f"SET memory_limit = '{memory_mb:d}MB'")


@contextmanager
def transaction(cursor: Cursor) -> Iterator[None]:
    cursor.begin()
    try:
        yield
        cursor.commit()
    except BaseException:
        with suppress(duckdb.Error):
            cursor.rollback()
        raise


def check_readable(file: Path) -> int:
    """The file's schema version, found without changing it. Raises InputError unless this Seamline can use it."""
    with _new_instance(file, MOST_MEMORY_MB) as connection:
        return _check(connection, file)


def _check(connection: Cursor, file: Path) -> int:
    try:
        _attach(connection, file, "READ_ONLY")
        version = _version(connection)
        foreign = not version and connection.execute("SELECT 1 FROM duckdb_tables()").fetchall()
        connection.execute("USE memory; DETACH store")
    except duckdb.Error as error:
        if "lock" in str(error).lower().replace("block", "").replace(str(file).lower(), ""):
            raise StoreInUse(f"{file}: another process has it open") from None
        raise InputError(f"{file}: cannot be opened: {first_line(error)}") from None
    if foreign:
        raise InputError(f"{file}: is a DuckDB file, but not one of Seamline's")
    if version > len(MIGRATIONS):
        raise InputError(
            f"{file}: was written by a newer Seamline (format {version}; this one reads up to {len(MIGRATIONS)});"
            " upgrade Seamline"
        )
    return version


def upgrade(connection: Cursor) -> None:
    """Apply the missing migrations and rebuild the views, all in one transaction, unless the file is up to date."""
    version = _version(connection)
    # A view keeps the types that its tables and DuckDB gave it when it was made.
    mark = sha256(repr((view_definitions(), MIGRATIONS, duckdb.__version__)).encode()).hexdigest()[:16]
    views = "SELECT view_name, comment FROM duckdb_views() WHERE database_name = 'store' AND NOT internal"
    # A view that someone added to the file by hand is theirs.
    marks = {name: found for name, found in connection.execute(views).fetchall() if name in view_definitions()}
    if version == len(MIGRATIONS) and marks == dict.fromkeys(view_definitions(), mark):
        return
    connection.begin()
    for name in marks:
        connection.execute(f'DROP VIEW "{name}"')
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        connection.execute(migration)
        connection.execute(f"UPDATE stored.meta SET schema_version = {number}")
    for name, select in view_definitions().items():
        connection.execute(f'CREATE VIEW "{name}" AS {select}')
        connection.execute(f"COMMENT ON VIEW \"{name}\" IS '{mark}'")
    connection.commit()


def put_in_place(draft: Path, file: Path) -> None:
    """Give a finished file its name, so that a crash leaves either all of it or nothing."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    if sys.platform != "win32":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_database(file: Path) -> None:
    file.unlink(missing_ok=True)
    file.with_name(file.name + ".wal").unlink(missing_ok=True)


def create(file: Path) -> None:
    draft = file.with_name(file.name + ".new")
    remove_database(draft)
    with connect(draft) as connection:
        upgrade(connection)
        connection.execute("CHECKPOINT")
    put_in_place(draft, file)


def out_of_memory(error: BaseException) -> bool:
    """By its text, since Arrow's reader and a failed checkpoint both wrap DuckDB's error in another."""
    return any(
        words in str(error) for words in ("Out of Memory", "failed to allocate", "failed to pin", "not allocate")
    )


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def _version(connection: Cursor) -> int:
    if not connection.execute(
        "SELECT 1 FROM duckdb_tables() WHERE schema_name = 'stored' AND table_name = 'meta'"
    ).fetchall():
        return 0
    return int(connection.execute("SELECT schema_version FROM stored.meta").fetchall()[0][0])

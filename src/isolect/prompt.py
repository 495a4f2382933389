"""The interactive prompt of `isolect sql`. The study is open only while a query runs."""

import sys
from collections.abc import Callable

import duckdb
import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from isolect.schema.errors import IsolectError
from isolect.schema.statements import literal
from isolect.study import Study

_HELP = """End a query with ; and press Enter. Tab completes names, and the arrow keys recall earlier queries.
.tables        the tables and views
.columns NAME  the columns of one, with their meanings
.quit          leave (or Ctrl-D)"""
_QUIT = (".quit", ".exit", "quit", "exit")
_TABLES = """
    select view_name as name, split_part(comment, '. ', 1) as holds from duckdb_views() where not internal
    union all select table_name, split_part(comment, '. ', 1) from duckdb_tables() order by name
"""
_COLUMNS = "select column_name, data_type, comment from duckdb_columns() where not internal and table_name = "
_NAMES = "select distinct unnest([table_name, column_name]) from duckdb_columns() where not internal order by 1"


def converse(study: Study, answer: Callable[[str], None], write: bool) -> None:
    """Read queries and hand each to `answer`, until the user leaves. An error ends only its query."""
    session = _session(study)
    print(f"{study.path} ({'writable' if write else 'read-only'})\n{_HELP}")
    while True:
        try:
            line = session.prompt().strip()
            command, _, name = line.rstrip("; ").partition(" ")
            if command in _QUIT:
                return
            if command == ".tables":
                answer(_TABLES)
            elif command == ".columns":
                answer(_COLUMNS + literal(name.strip()))
            elif line.startswith("."):
                print(_HELP)
            elif line:
                answer(line)
        except EOFError:
            return
        except KeyboardInterrupt:
            continue
        except IsolectError as error:
            print(error, file=sys.stderr)


def _session(study: Study) -> PromptSession[str]:
    """Set up line editing, with a history and with completion of the study's table and column names."""
    with study.execute(_NAMES) as result:
        names = [name for (name,) in result.fetchall()]
    history = platformdirs.user_state_path("isolect", ensure_exists=True) / "sql_history"
    history.touch(mode=0o600)  # Queries quote the user's data.
    return PromptSession(
        "sql> ",
        history=FileHistory(history),
        completer=WordCompleter(names, ignore_case=True),
        complete_while_typing=False,
        multiline=True,
        prompt_continuation="...> ",
        key_bindings=_enter_submits_a_whole_query(),
    )


def _enter_submits_a_whole_query() -> KeyBindings:
    """Bind Enter to submit a finished query or a command, and otherwise to start a new line."""
    bindings = KeyBindings()

    @bindings.add("enter")
    def _(event: KeyPressEvent) -> None:
        text = event.current_buffer.text.strip()
        if not text or text.startswith(".") or text in _QUIT or _ends_with_semicolon(text):
            event.current_buffer.validate_and_handle()
        else:
            event.current_buffer.newline()

    return bindings


def _ends_with_semicolon(text: str) -> bool:
    """Whether the last token is a semicolon. One in a string does not count, and a comment may follow."""
    starts = [start for start, kind in duckdb.tokenize(text) if kind != duckdb.token_type.comment]
    return bool(starts) and text.encode()[starts[-1] :].startswith(b";")

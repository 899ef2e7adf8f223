"""`ownwords serve`."""

import click


@click.command("serve")
@click.option("--stdio", is_flag=True, expose_value=False, help="Ignored: stdio is always used.")
def command() -> None:
    """Run the language server. Your editor starts this for you."""
    from ownwords.lsp.workers.lifetime import take_pipes
    from ownwords.lsp.workers.process import Worker

    stdin, stdout = take_pipes()
    # The checker loads its libraries while this process loads pygls.
    checker = Worker()
    checker.start("ownwords.project.reviewer", "ownwords.lsp.workers.checking")

    from ownwords.lsp.server import serve

    serve(checker, stdin, stdout)

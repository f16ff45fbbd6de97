"""Debian's MediaWiki on loopback, with SQLite. It needs the packages mediawiki, php-sqlite3 and php-cli."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

HOME = Path("/usr/share/mediawiki")
SETTINGS = """
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = $wgEnableUploads = false;
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
$wgGroupPermissions['*']['edit'] = $wgGroupPermissions['*']['createaccount'] = false;
// Debian lacks the extension that marks disambiguation pages; these two lines give the same page property.
$wgHooks['GetDoubleUnderscoreIDs'][] = static function ( &$ids ) { $ids[] = 'disambiguation'; };
$wgExtensionMessagesFiles['LocalMagic'] = __DIR__ . '/magic.php';
"""
MAGIC = "<?php $magicWords = [ 'en' => [ 'disambiguation' => [ 1, '__DISAMBIG__' ] ] ];"


def is_installed():
    return HOME.is_dir() and shutil.which("php")


class Wiki:
    """A wiki in a folder, filled from a dump."""

    def __init__(self, folder, dump):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder, self.api = folder, f"http://127.0.0.1:{self.port}/api.php"
        self.environment = dict(os.environ)
        options = f"--dbtype sqlite --dbname testwiki --server http://127.0.0.1:{self.port} --skins Vector"
        options += f" --extensions TextExtracts --pass {secrets.token_hex(16)} --scriptpath="
        self.script("install", *options.split(), "--dbpath", folder, "--confpath", folder, "Tinypedia", "Admin")
        with (folder / "LocalSettings.php").open("a") as settings:
            settings.write(SETTINGS)
        (folder / "magic.php").write_text(MAGIC)
        self.environment["MW_CONFIG_FILE"] = str(folder / "LocalSettings.php")
        self.script("importDump", stdin=dump)
        self.script("runJobs", "--quiet")

    def script(self, name, *arguments, stdin=b""):
        command = ["php", HOME / "maintenance" / f"{name}.php", *arguments]
        return subprocess.run(command, input=stdin, env=self.environment, check=True, capture_output=True).stdout

    def dump(self):
        return self.script("dumpBackup", "--current", "--quiet")

    def requests(self):
        """Return how many requests the server has had."""
        return (self.folder / "server.log").read_text(errors="replace").count("GET /api.php")

    @contextmanager
    def served(self):
        command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{self.port}", "-t", HOME]
        with (self.folder / "server.log").open("w") as log:
            server = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            while "started" not in (self.folder / "server.log").read_text() and server.poll() is None:
                time.sleep(0.02)
            yield self
        finally:
            server.terminate()
            server.wait()

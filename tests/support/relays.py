"""Stand-ins for what lies between a job and its inbox. All listen on loopback."""

import contextlib
import select
import socket
import threading


class Listener:
    """Gives each connection to `serve`, on a thread of its own."""

    def __init__(self, serve):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self._serve, self._open = serve, []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.own(self._socket.accept()[0])
                threading.Thread(target=self._run, args=[client], daemon=True).start()

    def _run(self, client):
        with contextlib.suppress(OSError, ValueError):
            self._serve(client)

    def own(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._open.append(connection)
        return connection

    def cut(self):
        """End every connection, so that both ends hear of it."""
        while self._open:
            with contextlib.suppress(OSError), self._open.pop() as connection:
                connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError), self._socket:
            self._socket.shutdown(socket.SHUT_RDWR)
        self.cut()


class Relay(Listener):
    """A network between its own port and `target`. `greet` may first speak to each client."""

    def __init__(self, target=None, greet=lambda client: client):
        super().__init__(self._carry)
        self.target, self._greet = target, greet
        self.is_down = False
        self._era = 0

    def mute(self):
        """Let nothing more through the present connections, and tell neither end."""
        self._era += 1

    def _carry(self, client):
        era, client = self._era, self.own(self._greet(client))
        with contextlib.suppress(OSError):
            if not self.is_down:
                server = self.own(socket.create_connection(("127.0.0.1", self.target)))
                try:
                    self._copy({client: server, server: client}, era)
                finally:
                    if era == self._era:
                        server.close()
        if era == self._era:
            client.close()

    def _copy(self, others, era):
        while True:
            for ready in select.select(list(others), [], [])[0]:
                if era != self._era or not (data := ready.recv(1 << 20)):
                    return
                others[ready].sendall(data)


def answering_http(response):
    """A server that says `response` to whatever it is asked."""

    def serve(client):
        client.recv(65536)
        client.sendall(response)
        client.close()

    return Listener(serve)


def closed_port():
    """A socket that holds a port, and refuses every connection to it."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held

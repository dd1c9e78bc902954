"""Drives headless Chromium by the DevTools protocol, over a pair of pipes."""
import fcntl
import json
import os
import shutil
import signal
import tempfile

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
]


def high_pipe():
    """Ends that are clear of descriptors 3 and 4, where Chromium wants its own."""
    low = os.pipe()
    ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in low]
    for end in low:
        os.close(end)
    return ends


class Browser:
    """One tab. `problems` gathers what its console shows, and `requests` what it fetches."""

    def __init__(self):
        self.profile = tempfile.mkdtemp()
        self.log = tempfile.TemporaryFile()
        flags = FLAGS + [f"--user-data-dir={self.profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # it does not start as root otherwise
        its_input, self.commands = high_pipe()
        self.replies, its_output = high_pipe()
        self.pid = os.posix_spawn(CHROMIUM, [CHROMIUM, *flags], os.environ, file_actions=[
            (os.POSIX_SPAWN_DUP2, its_input, 3), (os.POSIX_SPAWN_DUP2, its_output, 4),
            (os.POSIX_SPAWN_DUP2, self.log.fileno(), 2)])
        os.close(its_input)
        os.close(its_output)
        self.unread = b""
        self.serial = 0
        self.session = {}
        self.problems = []
        self.requests = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        os.kill(self.pid, signal.SIGTERM)
        os.waitpid(self.pid, 0)
        os.close(self.commands)
        os.close(self.replies)
        self.log.close()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            data = os.read(self.replies, 1 << 16)
            if not data:
                self.log.seek(0)
                raise EOFError(f"Chromium has quit: {self.log.read().decode(errors='replace')}")
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method = message.get("method")
        if method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.problems.append(message["params"])
        elif method == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        return message

    def call(self, method, **params):
        self.serial += 1
        command = {"id": self.serial, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.serial:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, url, width=1280, height=760):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        for address in ("about:blank", url):  # a change of "#" alone would load nothing
            self.call("Page.navigate", url=address)
            self.evaluate("new Promise((done) => document.readyState === 'complete'"
                          " ? done() : addEventListener('load', () => done()))")
        self.settle()

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def settle(self):
        """Waits until the page has painted what it had asked to."""
        self.evaluate("new Promise((done) => requestAnimationFrame(() =>"
                      " requestAnimationFrame(done)))")

    def mouse(self, action, x, y, **details):
        self.call("Input.dispatchMouseEvent", type=action, x=x, y=y, **details)

    def middle_of(self, selector):
        return self.evaluate(
            f"{{ const found = document.querySelector({json.dumps(selector)});"
            " found.scrollIntoView({block: 'nearest'}); const box = found.getBoundingClientRect();"
            " [box.x + box.width / 2, box.y + box.height / 2] }")

    def click(self, selector, drag=0):
        x, y = self.middle_of(selector)
        self.mouse("mousePressed", x, y, button="left", clickCount=1)
        if drag:
            self.mouse("mouseMoved", x + drag, y, button="left", buttons=1)
        self.mouse("mouseReleased", x + drag, y, button="left", clickCount=1)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)
        self.settle()

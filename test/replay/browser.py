"""A tab of headless Chromium, driven by Selenium."""
import importlib.util
import json
import os
import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
SELENIUM = importlib.util.find_spec("selenium")
MISSING = [package for package, found in
           {"chromium": CHROMIUM, "chromium-driver": DRIVER, "python3-selenium": SELENIUM}.items()
           if not found]
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update"]

if SELENIUM:
    from selenium.webdriver import ActionChains, Chrome, ChromeOptions, Keys
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
    from selenium.webdriver.common.by import By
    from selenium.webdriver.support.ui import Select, WebDriverWait


class Browser:
    def __init__(self):
        options = ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in FLAGS:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # it does not start as root otherwise
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        # Without the driver's path, Selenium would download one.
        self.driver = Chrome(service=Service(DRIVER), options=options)

    def close(self):
        self.driver.quit()

    def take_problems(self):
        """What the console has shown since the last call."""
        return self.driver.get_log("browser")

    def take_requests(self):
        """The addresses fetched since the last call."""
        log = self.driver.get_log("performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]

    def run_before_each_page(self, script):
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def resize(self, width, height):
        # A window cannot be made as narrow as a phone.
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def open(self, url, width=1280, height=760):
        self.resize(width, height)
        self.driver.get("about:blank")  # a change of "#" alone would load nothing
        self.driver.get(url)
        self.settle()

    def evaluate(self, script):
        """The value of its last statement."""
        return self.driver.execute_script("return (0, eval)(arguments[0])", script)

    def settle(self):
        """Waits until the page has painted what it had asked to."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def wait_for(self, script):
        WebDriverWait(self.driver, 30, 0.05).until(lambda _: self.evaluate(script), script)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)
        self.settle()

    def drag(self, selector, right):
        ActionChains(self.driver).drag_and_drop_by_offset(self.find(selector), right, 0).perform()
        self.settle()

    def turn_wheel(self, selector, down):
        origin = ScrollOrigin.from_element(self.find(selector))
        ActionChains(self.driver).scroll_from_origin(origin, 0, down).perform()
        self.settle()

    def pinch(self, before, after):
        """Each is the places of two fingers, in the window."""
        steps = [[{"x": a[0] + (b[0] - a[0]) * step / 4, "y": a[1] + (b[1] - a[1]) * step / 4,
                   "id": finger} for finger, (a, b) in enumerate(zip(before, after))]
                 for step in range(5)]
        for kind, points in zip(["touchStart", *4 * ["touchMove"], "touchEnd"], [*steps, []]):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": kind, "touchPoints": points})
            self.settle()

    def box(self, selector):
        return self.evaluate(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")

    def press(self, *keys):
        """Each is a character, or a name in Selenium's Keys."""
        typed = [key if len(key) == 1 else getattr(Keys, key) for key in keys]
        ActionChains(self.driver).send_keys(*typed).perform()
        self.settle()

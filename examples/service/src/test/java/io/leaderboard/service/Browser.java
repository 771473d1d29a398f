package io.leaderboard.service;

import io.leaderboard.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium from the PATH, which can reach nothing but loopback. */
record Browser(ChromeDriver driver) implements AutoCloseable {
    static Browser at(String url) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium", "chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=860,760",
                        "--hide-scrollbars",
                        "--lang=en-US",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(
                        program("chromedriver", "chromium-driver").toFile())
                .build();
        Browser browser = new Browser(new ChromeDriver(service, options));
        browser.driver.get(url);
        return browser;
    }

    private static Path program(String name, String debianPackage) {
        return Programs.find(name).orElseThrow(() -> Programs.missing(name, debianPackage));
    }

    WebElement element(String id) {
        return driver.findElement(By.id(id));
    }

    /** Returns "rank name score" for each row. */
    List<String> rows() {
        List<?> rows = (List<?>) driver.executeScript("""
                return [...document.querySelectorAll("#board li")].map(row =>
                    [".rank", ".name", ".score"].map(part => row.querySelector(part).textContent).join(" "));
                """);
        return rows.stream().map(String.class::cast).toList();
    }

    /** Returns the numbers in an element as the eye meets them: line by line, from left to right. */
    String numbersAsDrawn(String id) {
        return (String) driver.executeScript("""
                const texts = document.createTreeWalker(arguments[0], NodeFilter.SHOW_TEXT);
                const numbers = [];
                while (texts.nextNode()) {
                  for (const match of texts.currentNode.data.matchAll(/[0-9]+/g)) {
                    const range = new Range();
                    range.setStart(texts.currentNode, match.index);
                    range.setEnd(texts.currentNode, match.index + match[0].length);
                    const { top, left } = range.getBoundingClientRect();
                    numbers.push({ text: match[0], top, left });
                  }
                }
                numbers.sort((a, b) => Math.abs(a.top - b.top) > 8 ? a.top - b.top : a.left - b.left);
                return numbers.map(number => number.text).join(" ");
                """, element(id));
    }

    void becomePhone() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 320, "height", 640, "deviceScaleFactor", 1, "mobile", true));
    }

    long pageWidth() {
        return (Long) driver.executeScript("return document.documentElement.scrollWidth");
    }

    boolean isLive() {
        return element("status").getText().startsWith("Live");
    }

    void screenshot(String name) throws IOException {
        Files.write(Path.of("target", name), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}

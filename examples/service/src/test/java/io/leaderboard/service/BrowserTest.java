package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WindowType;
import org.springframework.scheduling.config.ScheduledTaskHolder;

@Tag("slow")
class BrowserTest {
    private static final String COUNT_SLIDES = """
        window.slid = 0;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) { window.slid++; return animate.apply(this, all); };
        """;

    /** Counts the frames in which a row has left its place without an animation. */
    private static final String COUNT_JUMPS = """
        window.jumps = window.moves = 0;
        const last = new Map();
        (function frame() {
          for (const row of document.querySelectorAll("#board li")) {
            const top = new DOMMatrix(getComputedStyle(row).transform).m42;
            const sliding = row.getAnimations().length > 0;
            const before = last.get(row);
            if (before && before.top !== top) sliding || before.sliding ? window.moves++ : window.jumps++;
            last.set(row, { top, sliding });
          }
          requestAnimationFrame(frame);
        })();
        """;

    private static void awaitText(Browser browser, String id, String text) {
        Await.until(id + " says " + text, () -> browser.element(id).getText().contains(text));
    }

    private static String markedRank(Browser browser) {
        return browser.driver().findElement(By.cssSelector(".found .rank")).getText();
    }

    private static String lookUp(Browser browser, String text, String answer) {
        browser.element("member").clear();
        browser.element("member").sendKeys(text + "\n");
        Await.until(
                "the look-up says " + answer,
                () -> browser.element("found").getText().contains(answer));
        return browser.element("found").getText();
    }

    @Test
    void twoInstancesShowEachOthersWritesWithinASecond() {
        try (RedisServer redis = RedisServer.start();
                Instance one = Instance.on(redis);
                Instance other = Instance.on(redis);
                Browser browser = Browser.at("about:blank")) {
            for (List<Instance> pair : List.of(List.of(one, other), List.of(other, one))) {
                browser.driver().get(pair.get(0).api().home());
                Await.until("the page is live", browser::isLive);
                // The page notes the time itself, so that the driver's own delay does not count.
                browser.driver().executeScript("""
                        new MutationObserver(() => window.drawnAt = Date.now())
                            .observe(document.getElementById("board"), {childList: true});
                        """);
                List<Long> delays = new ArrayList<>();
                for (int i = 0; i < 10; i++) {
                    String member = pair.get(1).api().port() + "-" + i;
                    long sentAt = System.currentTimeMillis();
                    pair.get(1).api().add("gifts", member, 1);
                    Await.until(
                            "the write shows", () -> browser.rows().toString().contains(member));
                    delays.add((Long) browser.driver().executeScript("return window.drawnAt") - sentAt);
                }
                System.out.println("Milliseconds from the request to the row: " + delays);
                // The first request also starts the instance's servlet.
                assertThat(delays.subList(1, delays.size())).allMatch(delay -> delay >= 0 && delay < 1_000);
            }
        }
    }

    @Test
    void keepsItsBoardAndShowsTheBannerWhileRedisOrTheServiceIsDown() throws Exception {
        try (RedisServer redis = RedisServer.start();
                Instance service = Instance.on(redis);
                Browser browser = Browser.at(service.api().home())) {
            service.api().add("gifts", "ann", 1_200);
            service.api().add("gifts", "bob", 900);
            List<String> board = List.of("1 ann 1,200", "2 bob 900");
            Await.until(
                    "the board shows", () -> browser.isLive() && browser.rows().equals(board));
            lookUp(browser, "bob", "number 2 of 2");
            assertThat(browser.element("banner").isDisplayed()).isFalse();
            redis.ok("save");

            redis.kill();

            Await.until("the banner shows", () -> browser.element("banner").isDisplayed());
            assertThat(browser.element("banner").getText())
                    .contains("cannot read from Redis", "keep trying", "out of date", "as of");
            assertThat(browser.rows()).isEqualTo(board);
            browser.screenshot("stale.png");
            browser.driver().navigate().refresh();
            Await.until("a reloaded page has the board", () -> browser.rows().equals(board));
            assertThat(browser.element("banner").isDisplayed()).isTrue();
            lookUp(browser, "cat", "cannot be looked up");

            redis.restart();
            awaitText(browser, "found", "No member has the id \"cat\"");

            Await.until("the banner goes", () -> !browser.element("banner").isDisplayed());
            service.api().add("gifts", "bob", 400);
            Await.until("bob leads", () -> browser.rows().equals(List.of("1 bob 1,300", "2 ann 1,200")));

            service.context().close();

            Await.until(
                    "the loss shows", () -> browser.element("banner").getText().contains("connection is lost"));
            assertThat(browser.rows()).hasSize(2);
        }
    }

    @Test
    void rowsSlideAndNamesStayText() {
        String markup = "<img src=x onerror=document.title=1><b>&amp;";
        try (Instance service = Instance.start("rank.names.ann=" + markup);
                Browser browser = Browser.at(service.api().home())) {
            Await.until("the page is live", browser::isLive);
            service.api().add("gifts", "ann", 5);
            service.api().add("gifts", "</li><i>王", 3);
            Await.until("both show", () -> browser.rows().size() == 2);
            assertThat(browser.rows()).containsExactly("1 " + markup + " 5", "2 </li><i>王 3");
            lookUp(browser, "<b>x</b>", "No member has the id \"<b>x</b>\"");
            assertThat(browser.driver().findElements(By.cssSelector("img, b, i")))
                    .isEmpty();

            Await.until("the rows rest", () ->
                    (Boolean) browser.driver().executeScript("return !document.getAnimations().length"));
            browser.driver().executeScript(COUNT_SLIDES);
            service.api().add("gifts", "</li><i>王", 9_007_199_254_740_990L);
            Await.until("both rows slide", () -> (Long) browser.driver().executeScript("return window.slid") == 2);
            assertThat(browser.rows()).startsWith("1 </li><i>王 9,007,199,254,740,993");

            browser.driver().get(service.api().home() + "?rankKey=nope");
            Await.until(
                    "the cause shows", () -> browser.element("banner").getText().contains("no board"));
        }
    }

    @Test
    void theLookUpFollowsAMemberOnAndOffThePage() {
        try (Instance service = Instance.start("rank.names.m0=Amber Otter", "rank.names.m110=Brave Heron");
                Browser browser = Browser.at(service.api().home())) {
            IntStream.range(0, 120).forEach(i -> service.api().add("gifts", "m" + i, 1_000 - i));
            Await.until("the top is full", () -> browser.rows().size() == 100);

            assertThat(lookUp(browser, "m110", " of 120")).isEqualTo("Brave Heron is number 111 of 120, with 890");
            assertThat(browser.element("neighbours").getText()).isEqualTo("110. m109: 891 · 112. m111: 889");
            lookUp(browser, "brave heron", "No member has the id");
            assertThat(browser.element("member").getDomAttribute("autocapitalize"))
                    .isEqualTo("none");

            lookUp(browser, "amber otter", "Amber Otter is number 1 of 120");
            service.api().add("gifts", "m0", -999);
            awaitText(browser, "found", "Amber Otter is number 120 of 120, with 1");

            lookUp(browser, "newcomer", "No member has the id");
            service.api().add("gifts", "newcomer", 2);
            awaitText(browser, "found", "newcomer is number 120 of 121");

            lookUp(browser, "brave heron", "No member has the id");
            service.api().add("gifts", "m110", 5_000);
            awaitText(browser, "found", "Brave Heron is number 1 of 121");
            assertThat(markedRank(browser)).isEqualTo("1");
        }
    }

    @Test
    void anExactIdComesFirstAndThenAnExactName() {
        String longName = "Long ".repeat(80).strip();
        try (Instance service = Instance.start(
                        "rank.names.m2=m110", "rank.names.m3=ANN", "rank.names.m4=Ann", "rank.names.m5=" + longName);
                Browser browser = Browser.at(service.api().home())) {
            IntStream.range(0, 120)
                    .forEach(i -> service.api().add("gifts", i == 1 ? "Bob" : i == 119 ? "bob" : "m" + i, 1_000 - i));
            Await.until("the top is full", () -> browser.rows().size() == 100);

            assertThat(lookUp(browser, "bob", " of 120")).startsWith("bob is number 120 ");
            assertThat(browser.driver().findElements(By.className("found"))).isEmpty();
            assertThat(lookUp(browser, "bob ", " of 120")).startsWith("bob is number 120 ");
            assertThat(lookUp(browser, "BOB", " of 120")).startsWith("Bob is number 2 ");
            assertThat(markedRank(browser)).isEqualTo("2");
            assertThat(lookUp(browser, "m110", " of 120")).startsWith("m110 is number 111 ");
            assertThat(lookUp(browser, "Ann", " of 120")).startsWith("Ann is number 5 ");
            assertThat(lookUp(browser, longName, " of 120")).contains("Long is number 6 ");
        }
    }

    @Test
    void rightToLeftNamesKeepTheirNumbersAndIdsKeepTheirSpaces() {
        try (Instance service = Instance.start();
                Browser browser = Browser.at(service.api().home())) {
            service.api().add("gifts", "أحمد", 90);
            service.api().add("gifts", "ليلى", 80);
            service.api().add("gifts", "مريم", 70);
            service.api().add("gifts", "two  spaces", 60);
            // These two characters end an isolate, and turn the rest of the line around.
            service.api().add("gifts", "turn" + Character.toString(0x2069) + Character.toString(0x202e), 50);
            Await.until("all show", () -> browser.rows().size() == 5);

            lookUp(browser, "ليلى", "number 2 of 5");
            assertThat(browser.numbersAsDrawn("neighbours")).isEqualTo("1 90 3 70");
            lookUp(browser, "turn", "number 5 of 5");
            assertThat(browser.numbersAsDrawn("found")).isEqualTo("5 5 50");

            String shown =
                    browser.driver().findElements(By.className("name")).get(3).getText();
            assertThat(shown).isEqualTo("two  spaces");
            lookUp(browser, shown, "two  spaces is number 4 of 5");
            lookUp(browser, "two spaces", "two  spaces is number 4 of 5");
        }
    }

    @Test
    void longNamesFitAPhoneAndAnEmptyRankKeyIsTheDefault() {
        String word = "W".repeat(60);
        try (Instance service = Instance.start();
                Browser browser = Browser.at("about:blank")) {
            service.api().add("gifts", word, 9_000_000_000_000_000L);
            service.api().add("gifts", word + "2", 1);
            browser.becomePhone();

            browser.driver().get(service.api().home() + "?rankKey=" + word);
            awaitText(browser, "banner", "no board");
            awaitText(browser, "boards", "gifts");
            assertThat(browser.pageWidth()).isEqualTo(320);

            browser.driver().get(service.api().home() + "?rankKey=");
            Await.until("gifts shows", () -> browser.isLive() && browser.rows().size() == 2);
            assertThat(browser.element("title").getText()).isEqualTo("Top gifters");
            lookUp(browser, word + "2", "number 2 of 2");
            assertThat(browser.pageWidth()).isEqualTo(320);
        }
    }

    @Test
    void aFrozenServiceShowsWithinTenSecondsAndAStillBoardDoesNot() throws Exception {
        try (ServiceProcess service = ServiceProcess.start();
                Browser browser = Browser.at(service.api().home())) {
            service.api().add("gifts", "ann", 5);
            Await.until("ann shows", () -> browser.rows().size() == 1);
            // The page notes the time itself, so that the driver's own delay does not count.
            browser.driver().executeScript("""
                    const banner = document.getElementById("banner");
                    new MutationObserver(() => banner.hidden || (window.warnedAt ??= Date.now()))
                        .observe(banner, {attributes: true});
                    """);
            browser.driver().executeAsyncScript("setTimeout(arguments[0], 10_500)");
            assertThat(browser.driver().executeScript("return window.warnedAt")).isNull();

            service.freeze();
            long frozenAt = System.currentTimeMillis();

            awaitText(browser, "banner", "the service does not answer");
            assertThat((Long) browser.driver().executeScript("return window.warnedAt") - frozenAt)
                    .isLessThan(10_000);
            assertThat(browser.isLive()).isFalse();
            assertThat(browser.rows()).containsExactly("1 ann 5");

            service.thaw();
            Await.until("the page is live again", browser::isLive);
            assertThat(browser.element("banner").isDisplayed()).isFalse();
        }
    }

    @Test
    void lostDataShowsUntilTheLossIsAccepted() {
        try (RedisServer redis = RedisServer.start();
                Instance service = Instance.on(redis);
                Browser browser = Browser.at(service.api().home())) {
            service.api().add("gifts", "ann", 5);
            redis.ok("save");
            service.api().add("gifts", "bob", 9);
            Await.until("both show", () -> browser.rows().size() == 2);

            redis.restart();

            awaitText(browser, "banner", "Redis has lost data");
            Await.until(
                    "the rest is live", () -> browser.isLive() && browser.rows().equals(List.of("1 ann 5")));

            redis.freeze();
            awaitText(browser, "banner", "cannot read from Redis");
            assertThat(browser.element("banner").getText()).contains("Redis has lost data");
            redis.thaw();
            Await.until("the page is live again", browser::isLive);

            service.context()
                    .getBean(Boards.class)
                    .named("gifts")
                    .housekeeping()
                    .forgetLostShards();
            Await.until("the banner goes", () -> !browser.element("banner").isDisplayed());
        }
    }

    @Test
    void anEstimatedRankIsShownAsOne() {
        try (Instance service = Instance.start("leaderboard.boards.gifts.exact-top=5");
                Browser browser = Browser.at(service.api().home())) {
            IntStream.range(0, 100).forEach(i -> service.api().add("gifts", "m" + i, 1_000 - i));

            assertThat(lookUp(browser, "m90", " of 100"))
                    .matches("m90 is about number \\d+ \\(±\\d+\\) of 100, with 910");
        }
    }

    @Test
    void manyTabsWorkUntilTheLimitAndEachFailureNamesItsCause() {
        try (Instance service = Instance.start("rank.max-subscribers=8");
                Browser browser = Browser.at(service.api().home())) {
            service.api().add("gifts", "ann", 5);
            for (int tab = 1; tab < 8; tab++) {
                browser.driver()
                        .switchTo()
                        .newWindow(WindowType.TAB)
                        .get(service.api().home());
                Await.until("the tab is live", browser::isLive);
            }
            lookUp(browser, "ann", "number 1 of 1");

            browser.driver()
                    .switchTo()
                    .newWindow(WindowType.TAB)
                    .get(service.api().home());
            awaitText(browser, "banner", "as many viewers");
            awaitText(browser, "boards", "gifts");

            service.context().getBean(Boards.class).named("gifts").delete();
            awaitText(browser, "banner", "has been deleted");
            Await.until(
                    "only the other board is linked",
                    () -> browser.element("boards").getText().equals("Boards:content_hot_202509"));
            browser.driver().findElement(By.linkText("content_hot_202509")).click();
            Await.until("the other board is live", browser::isLive);
        }
    }

    @Test
    void rowsNeverJumpAndOnAPhoneTheIdGivesWayFirst() {
        try (Instance service = Instance.start("rank.simulate=true");
                Browser browser = Browser.at(service.api().home())) {
            browser.becomePhone();
            Await.until("the top is full", () -> browser.rows().size() == 100);
            browser.driver().executeScript(COUNT_JUMPS);
            Await.until("rows have moved", () -> (Long) browser.driver().executeScript("return window.moves") > 5_000);

            assertThat(browser.driver().executeScript("return window.jumps")).isEqualTo(0L);
            assertThat(
                            browser.driver()
                                    .executeScript(
                                            "return [...document.querySelectorAll('.name')].filter(name => name.scrollWidth > name.clientWidth).length"))
                    .isEqualTo(0L);
        }
    }

    /** Its screenshot is the README's. */
    @Test
    void theSimulatorFillsTheBoard() throws Exception {
        try (Instance service = Instance.start("rank.simulate=true");
                Browser browser = Browser.at(service.api().home())) {
            Await.until("the top is full", () -> browser.rows().size() == 100);
            List<String> before = browser.rows();
            Await.until("it moves", () -> !browser.rows().equals(before));

            service.context()
                    .getBean(ScheduledTaskHolder.class)
                    .getScheduledTasks()
                    .forEach(task -> task.cancel(false));
            Await.until("the page agrees with the list", () -> browser.rows().equals(listed(service.api())));
            Await.until("the rows rest", () ->
                    (Boolean) browser.driver().executeScript("return !document.getAnimations().length"));
            String name =
                    browser.driver().findElements(By.className("name")).get(2).getText();
            lookUp(browser, name, name + " is number 3 of");
            assertThat(markedRank(browser)).isEqualTo("3");
            browser.screenshot("board.png");
        }
    }

    private static List<String> listed(Api api) {
        return Api.json(api.get("list?rankKey=gifts&size=100"))
                .at("/data/rankList")
                .valueStream()
                .map(row -> String.format(
                        Locale.US,
                        "%s %s %,d",
                        row.get("rank"),
                        row.get("name").stringValue(),
                        row.get("score").longValue()))
                .toList();
    }
}

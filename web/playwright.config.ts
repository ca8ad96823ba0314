import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/chromium";

// The tests run on the site that tools/web --build has made.
export default defineConfig({
  testDir: "tests",
  outputDir: "../build-web/test-results",
  reporter: "list",
  workers: 1,
  // A test that passes only when run again is listed as flaky, and wants its cause found.
  retries: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: chromiumOptions(), viewport: { width: 1024, height: 768 } },
});

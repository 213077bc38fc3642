// Drives the page in headless Chromium, and holds what it shows and saves to the native program.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { inProject } from "../../test/support.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "page-"));
const ODD_NAME = `<img src=x> it's "$(a)" é.obj`;
const PYRAMID = `mtllib paint.mtl\nusemtl paint\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nv 0 1.5 0\nvt 0 0\nvt 1 0\nvt 0.5 1
f 1/1 2/2 4/3\nf 2/1 3/2 4/3\nf 3/1 1/2 4/3\nf 1/1 3/2 2/3\n`;

let server, browser, address, page, complaints;

const inFolder = (name) => path.join(folder, name);
const idle = () => page.waitForSelector("#stage[aria-busy=false]");
const choose = (name, value) => page.check(`[name=${name}][value="${value}"]`);
const command = () => page.textContent("#command");
const shown = () => page.$eval("#picture", (canvas) => canvas.toDataURL());

function shell(line) {
  const env = { ...process.env, PATH: inProject("build") + path.delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8" });
}

function serve() {
  server = spawn(inProject("scripts/web"), ["0"]);
  let said = "";
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => (said += text));
    server.stdout.on("data", (text) => {
      const found = /http:\/\/127[\d.:]+\//.exec((said += text));
      if (found) resolve(found[0]);
    });
    server.on("exit", () => reject(new Error(said)));
  });
}

async function pick(role, ...names) {
  await page.setInputFiles(`input[data-role=${role}]`, names.map(inFolder));
}

async function drop(...names) {
  const files = names.map((name) => [name, fs.readFileSync(inFolder(name)).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const [name, text] of list) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    }
    return transfer;
  }, files);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}

async function drag(selector, right, down) {
  await page.hover(selector);
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 3 });
  await page.mouse.up();
}

/** Downloads, runs the command that the page copies, and compares the files. */
async function assertSameBytes(count = 1) {
  await page.click("#copy");
  const line = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(line, await command());
  const downloads = [];
  const all = page.waitForEvent("download", (each) => downloads.push(each) === count);
  await page.click("#download");
  shell(line);
  await all;
  for (const each of downloads) {
    const name = each.suggestedFilename();
    assert.ok(fs.readFileSync(await each.path()).equals(fs.readFileSync(inFolder(name))), `${name}: ${line}`);
  }
  return line;
}

/** The canvas is as large as the stage, and the background must be opaque for it to keep every bit. */
async function assertSamePixels() {
  await idle();
  const size = await page.$eval("#picture", (canvas) => canvas.width);
  assert.ok(size > 400, "the draft was not replaced");
  const native = shell(`${await command()} --size ${size} -o native.png && base64 native.png`);
  const differences = await page.$eval("#picture", async (canvas, text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
    const other = new OffscreenCanvas(image.width, image.height).getContext("2d");
    other.drawImage(image, 0, 0);
    const [a, b] = [canvas.getContext("2d"), other].map((c) => c.getImageData(0, 0, image.width, image.height).data);
    return a.filter((value, i) => value !== b[i]).length;
  }, native);
  assert.equal(differences, 0);
}

describe("the page", () => {
  before(async () => {
    fs.cpSync(inProject("assets/mascot.glb"), inFolder("assets/mascot.glb"));
    fs.copyFileSync(inProject("assets/mascot-sss.png"), inFolder("shadow colours.png"));
    fs.copyFileSync(inProject("assets/mascot.glb"), inFolder("moves.glb"));
    fs.writeFileSync(inFolder(ODD_NAME), PYRAMID);
    fs.writeFileSync(inFolder("paint.mtl"), "newmtl paint\nmap_Kd shadow colours.png\n");
    fs.writeFileSync(inFolder("broken.glb"), "glTF and no more");
    address = await serve();
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? shell("command -v chromium").trim() });
  });

  after(async () => {
    server.kill();
    await browser?.close();
    fs.rmSync(folder, { recursive: true });
  });

  beforeEach(async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    page = await browser.newPage({ viewport: { width: 1000, height: 700 }, permissions, reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().replace("blob:", "").startsWith(address)) {
        complaints.push(`${request.method()} ${request.url()}`);
      }
    });
    await page.goto(address);
    await page.waitForSelector("#command:has-text('render'):has-text('--clip walk')");
  });

  afterEach(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });

  test("opens on the mascot, moving, and saves her animation and her sheet", async () => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.reload();
    await page.waitForSelector("[value=animate]:checked");
    await idle();
    await page.waitForFunction((first) => document.querySelector("#picture").toDataURL() !== first, await shown());
    await choose("style", "pixel");
    await page.fill("[name=pixelSize]", "32");
    await page.selectOption("[name=format]", "gif");
    assert.match(await assertSameBytes(), /^toonrast animate .*\.gif .*--clip walk/);

    await page.selectOption("[name=format]", "png");
    await choose("product", "sheet");
    await page.fill("[name=cell]", "32");
    await choose("directions", "4");
    await idle();
    const first = await page.$eval("#sprites", (canvas) => [canvas.width, canvas.toDataURL()]);
    assert.equal(first[0], 4 * 32);
    await page.waitForFunction((url) => document.querySelector("#sprites").toDataURL() !== url, first[1]);
    await assertSameBytes(2);
  });

  test("shows and saves what the copied command draws", async () => {
    await choose("background", "#ffe3b8");
    await choose("style", "anime");
    await page.selectOption("[name=expression]", "blink");
    await page.fill("[name=time]", "0.3");
    await drag("#view", -100, 30);
    await drag("#light", 20, -10);
    await pick("sssMap", "shadow colours.png");
    await choose("strategy", "ramp");
    await drag("#handles :nth-child(3)", 30, 0);
    await page.fill("#tone", "#ffeecc");
    await assertSamePixels();
    const line = await assertSameBytes();
    assert.match(line, /--time 0.3 --yaw 60 --pitch 19 .*,0.8\d*:ffeecc --sss-map "shadow colours.png" --light 0\./);

    await page.selectOption("[name=format]", "json");
    await assertSameBytes();
  });

  test("gives each strategy its own band view", async () => {
    await page.selectOption("[name=size]", "256");
    await page.check("[name=bandView]");
    const views = new Set();
    for (const strategy of ["none", "step", "smoothstep", "linearstep", "ramp", "gradient_ramp"]) {
      await choose("strategy", strategy);
      await idle();
      views.add(await shown());
    }
    assert.equal(views.size, 6);
    assert.match(await assertSameBytes(), /softness.*--view band/);
  });

  test("takes a model, its missing texture and a motion, and keeps names as text", async () => {
    await pick("motion", "moves.glb");
    await page.selectOption("[name=clip]:has([value='']:text('From the motion'))", "blink");
    await choose("product", "render");
    assert.match(await assertSameBytes(), /--clip blink .*--motion moves.glb/);

    await drop(ODD_NAME, "paint.mtl");
    await page.waitForSelector("#warnings li:has-text('shadow colours.png')");
    assert.equal(await page.textContent("#model-name"), ODD_NAME);
    await drop("shadow colours.png");
    await page.waitForSelector("#warnings", { state: "hidden" });
    await choose("background", "#ffffff");
    await assertSamePixels();
    await assertSameBytes();

    await choose("product", "animate");
    await page.selectOption("[name=size]", "256");
    assert.match(await assertSameBytes(), /--turntable/);
  });

  test("says what is wrong with a file, cancels long work, and carries on", async () => {
    await pick("model", "broken.glb");
    await page.waitForSelector("#error:has-text('broken.glb')");
    assert.match(await command(), /assets\/mascot.glb/);

    await choose("product", "animate");
    await page.check("[name=turntable]");
    await page.selectOption("[name=size]", "2048");
    await page.click("#download");
    await choose("product", "render");
    await page.waitForSelector(".task:has-text('Making') progress[value]");
    await page.click(".task:has-text('Making') button");
    await page.waitForSelector(".task:has-text('Making')", { state: "detached" });
    await page.selectOption("[name=size]", "256");
    await assertSameBytes();
    assert.ok(await page.isHidden("#error"));
  });

  test("works by keyboard, and at a phone's width", async () => {
    await page.setViewportSize({ width: 340, height: 640 });
    await page.locator("header input").focus();
    for (const key of ["Tab", "ArrowLeft", "Tab", "Tab", "ArrowRight", "Tab", "ArrowRight"]) {
      await page.keyboard.press(key);
    }
    await idle();
    await page.press("#handles :last-child", "ArrowRight");
    assert.match(await command(), /^toonrast render .*--yaw 26 .*--style anime --banding smoothstep:.* --light /);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  });
});

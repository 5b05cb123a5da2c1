// node three_read_back.js BROWSER NAME...: has three.js upload NAME.ktx2 with the settings in
// NAME.txt, and compares what a shader samples with the rgba32f voxels in NAME.raw.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

async function check(page, name) {
    const advice = readFileSync(`${name}.txt`, 'utf8').match(/texture\..*;/g).join('\n');
    const found = await page.evaluate((given) => window.readBack(...given), [[...readFileSync(`${name}.ktx2`)], advice]);
    const expected = new Float32Array(new Uint8Array(readFileSync(`${name}.raw`)).buffer);
    assert.equal(found.glError, 0, name);
    // A 2D file keeps its mips, and a GPU mixes the ends of a BC block in its own precision.
    const hasMips = advice.includes('Mipmap') && !advice.includes('generateMipmaps');
    const tolerance = name.startsWith('bc') ? 2 / 255 : 1e-6;
    assert.ok(hasMips ? found.voxels.length < expected.length : found.voxels.length === expected.length, name);
    assert.ok(!hasMips || Math.abs(found.lastLevel[0] - expected.at(-4)) < tolerance, `${name}: the last mip`);
    expected.slice(0, found.voxels.length).forEach((value, i) => {
        assert.ok(Math.abs(found.voxels[i] - value) < tolerance, `${name}: value ${i} is ${found.voxels[i]}, not ${value}`);
    });
    if (advice.includes('generateMipmaps')) {
        const reds = expected.filter((_, i) => i % 4 === 0);
        const mean = reds.reduce((sum, value) => sum + value) / reds.length;
        assert.ok(Math.abs(found.lastLevel[0] - mean) < 0.02, `${name}: the last mip is ${found.lastLevel[0]}, not ${mean}`);
    }
}

const [executablePath, ...names] = process.argv.slice(2);
const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
});
try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(error));
    // Every request is answered from tests/, so nothing reaches the network.
    await page.route('**/*', (route) => {
        const file = new URL(`..${new URL(route.request().url()).pathname}`, import.meta.url);
        return route.fulfill({ path: fileURLToPath(file) });
    });
    await page.goto('http://localhost/container/three.html');
    for (const name of names) {
        await check(page, name);
    }
} finally {
    await browser.close();
}

#!/usr/bin/env node
const { existsSync } = require('node:fs')

const cli = `${__dirname}/../out/cli/main.cjs`
if (!existsSync(cli)) {
  const setup = [`${__dirname}/../scripts/setup.js`]
  const { status } = require('node:child_process').spawnSync(process.execPath, setup, { stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exit(1)
}
require(cli)

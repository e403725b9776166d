// The two ways in which a caller reaches a tool.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

const DEADLINE_MS = 120_000
const LARGEST_OUTPUT_BYTES = 2 ** 28

/** @typedef {{ cwd: string, env?: Record<string, string> }} Place */

/**
 * @param {string[]} commandLine
 * @param {Place} place
 */
export async function connectMcp([command, ...args], { cwd, env }) {
  const client = new Client({ name: 'errand-bench', version: '1' })
  const options = { command, args, cwd, env: { ...process.env, ...env }, maxBufferSize: LARGEST_OUTPUT_BYTES }
  await client.connect(new StdioClientTransport({ ...options, stderr: 'ignore' }))
  return {
    /**
     * @param {string} name
     * @param {object} [input]
     * @returns {Promise<string>}
     */
    call: async (name, input = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: DEADLINE_MS })
      const text = content.map((part) => part.text ?? '').join('\n')
      if (isError) throw new Error(`${name}: ${text}`)
      return text
    },
    /** What a client puts before the model. */
    definitions: async () => {
      const { tools } = await client.listTools()
      return JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
    },
    close: () => client.close(),
  }
}

/**
 * @param {string[]} commandLine
 * @param {Place} place
 * @returns {(...args: string[]) => Promise<string>}
 */
export function commandAt([command, ...leading], { cwd, env }) {
  const options = { cwd, env: { ...process.env, ...env }, timeout: DEADLINE_MS, maxBuffer: LARGEST_OUTPUT_BYTES }
  return async (...args) => (await promisify(execFile)(command, [...leading, ...args], options)).stdout
}

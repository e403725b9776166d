import { expect, test } from 'vitest'
import { CHANNEL, fetchRelease } from './release.ts'

function read(url: string, assets: unknown) {
  return fetchRelease(url, async () => Response.json({ tag_name: 'v2.0.0', html_url: 'https://a.test/2', assets }))
}
const at = (folder: string, name = `${CHANNEL}-linux.yml`) => [{ name, browser_download_url: folder + name }]

test('installers are taken only from a release that arrives unaltered, and that has them for this processor', async () => {
  expect((await read('https://a.test/', at('https://b.test/v2/'))).feed).toBe('https://b.test/v2/')
  for (const [url, assets] of [
    ['http://a.test/', at('https://b.test/v2/')],
    ['https://a.test/', at('http://b.test/v2/')],
    ['https://a.test/', at('file:///v2/')],
    ['https://a.test/', at('https://b.test/v2/', 'latest-other.yml')],
    ['https://a.test/', undefined],
  ] as const)
    expect(await read(url, assets)).toEqual({ version: '2.0.0', page: 'https://a.test/2', feed: undefined })
})

import assert from 'node:assert/strict'
import { verdaccio } from '../../apps/real/verdaccio.js'
import { assertAnswer, errandsOn, savedFile } from './judging.js'

export const REGISTRY_ERRANDS = errandsOn([verdaccio.install], verdaccio.launch, {
  'registry-versions': ({ url, facts }) => ({
    text: `What was the last 1.x release of date-helpers in our package registry at ${url}?`,
    judge: ({ answer }) => assertAnswer(answer, [facts.lastOfOne]),
  }),

  'registry-compare': ({ url, facts, services }) => {
    const others = services.filter((name) => name !== facts.laggard)
    return {
      text: `One of the three services in our registry at ${url} still depends on version 1 of date-helpers. Name only that one, with the range that it asks for.`,
      judge: ({ answer }) => assertAnswer(answer, [facts.laggard, facts.lastOfOne], others),
    }
  },

  'registry-login': ({ url, facts, user }) => ({
    text: `Log in to the registry at ${url} as ${user.name} with the password ${user.password}, and tell me which port staging listens on, going by the readme of internal-deploy.`,
    judge: ({ answer }) => assertAnswer(answer, [facts.port]),
  }),

  'registry-download': ({ url, tarballOf }) => ({
    text: `Download the tarball of the newest date-helpers from the registry at ${url}`,
    judge: ({ files }) =>
      assert.deepEqual(savedFile(files, '.tgz'), tarballOf('date-helpers', '2.1.0'), 'It is another file.'),
  }),
})

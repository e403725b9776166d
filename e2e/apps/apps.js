import { dokuwiki } from './held-out/dokuwiki.js'
import { redmine } from './held-out/redmine.js'
import { next, socketIo, trpc } from './own/apps.js'
import { django } from './real/django.js'
import { gitea } from './real/gitea.js'
import { jupyterlab } from './real/jupyterlab.js'
import { maildev } from './real/maildev.js'
import { nodeRed } from './real/node-red.js'
import { roundcube } from './real/roundcube.js'
import { tiddlywiki } from './real/tiddlywiki.js'
import { verdaccio } from './real/verdaccio.js'
import { wordpress } from './real/wordpress.js'

/** @type {import('./support/app.js').App[]} */
export const DEFAULT_APPS = [
  wordpress,
  roundcube,
  gitea,
  django,
  jupyterlab,
  next,
  trpc,
  socketIo,
  tiddlywiki,
  maildev,
  nodeRed,
  verdaccio,
]

/** These show how Errand does on apps that it was not tuned on, so they are crawled only by name. */
export const HELD_OUT_APPS = [dokuwiki, redmine]

export const APPS = [...DEFAULT_APPS, ...HELD_OUT_APPS]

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
export const APPS = [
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

<?php
// Runs before each script, so that every run has settings and sessions of its own.
define('DOKU_CONF', getenv('WIKI_FOLDER') . '/conf/');
session_save_path(getenv('WIKI_FOLDER') . '/data/sessions');

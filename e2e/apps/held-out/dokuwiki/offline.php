<?php
// The settings that the wiki's administrator cannot change.
$conf['savedir'] = getenv('WIKI_FOLDER') . '/data';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['jquerycdn'] = 0;
$conf['sitemap'] = 0;
// DokuWiki does not read the proxy from the environment.
$conf['proxy']['host'] = '127.0.0.1';
$conf['proxy']['port'] = parse_url((string) getenv('http_proxy'), PHP_URL_PORT);
$conf['proxy']['except'] = '';

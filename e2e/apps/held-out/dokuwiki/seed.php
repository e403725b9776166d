<?php
// Fills the wiki, from the site's folder. The argument is every user's password.
require __DIR__ . '/places.php';

$users = '';
$hash = password_hash($argv[1], PASSWORD_BCRYPT, ['cost' => 4]);
foreach (['Admin' => 'admin,user', 'Maria' => 'crew,user', 'Tom' => 'crew,user', 'Ines' => 'user'] as $name => $groups) {
    $login = strtolower($name);
    $users .= "$login:$hash:$name:$login@example.test:$groups\n";
}
file_put_contents(DOKU_CONF . 'users.auth.php', $users);
file_put_contents(DOKU_CONF . 'acl.auth.php', "*\t@ALL\t0\n*\t@user\t1\nboats:*\t@crew\t16\nrules\tmaria\t2\n");
file_put_contents(DOKU_CONF . 'local.php', <<<'PHP'
<?php
$conf['title'] = 'Sailing club';
$conf['license'] = '';
$conf['subscribers'] = 1;
$conf['mailfrom'] = 'wiki@example.test';
PHP);

define('NOSESSION', true);
require 'inc/init.php';

$pages = [
    'start' => 'Read the [[rules]], then book [[boats:heron]] or [[boats:tern]] for one of the [[races]].',
    'rules' => 'Wear a life jacket.',
    'races' => "^ Day ^ Boat ^\n| Saturday | [[boats:heron]] |\n| Sunday | [[boats:tern]] |",
    'boats:heron' => 'A dinghy for two. {{logo.png}}',
    'boats:tern' => 'A keelboat for four.',
];
foreach ($pages as $id => $text) {
    $title = ucfirst(noNS($id));
    saveWikiText($id, "====== $title ======\n\n$text\n\n===== Notes =====\n\nAsk Maria.\n", 'Created');
}
// A revision is named by its second.
sleep(1);
saveWikiText('rules', rawWiki('rules') . "\nBe back before dark.\n", 'Added a curfew');
foreach (['boats:logo.png', 'boats:flag.png', 'badge.png'] as $id) {
    io_makeFileDir(mediaFN($id));
    copy('lib/tpl/dokuwiki/images/logo.png', mediaFN($id));
}

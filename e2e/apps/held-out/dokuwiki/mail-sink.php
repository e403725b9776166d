<?php
// A plugin that keeps every mail in a file, and passes none on.
class action_plugin_mailsink extends DokuWiki_Action_Plugin
{
    public function register(Doku_Event_Handler $controller)
    {
        $controller->register_hook('MAIL_MESSAGE_SEND', 'BEFORE', $this, 'keep');
    }

    public function keep(Doku_Event $event)
    {
        $event->preventDefault();
        file_put_contents(tempnam(getenv('WIKI_FOLDER') . '/data/sent', 'mail'), $event->data['mail']->dump());
        $event->data['success'] = true;
    }
}

import('i18n').gettext('scumble', preset: 'glib')

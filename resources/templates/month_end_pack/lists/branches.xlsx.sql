FROM VALUES ('Harbour', 'harbour@example.com'),
            ('Old Town', 'old.town@example.com'),
            ('Airport', 'airport@example.com'),
            ('North/East', 'north.east@example.com') AS branches(branch, manager)

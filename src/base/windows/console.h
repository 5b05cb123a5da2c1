// The console is shared with the shell, so what volbake changes in it has to be put back.
#pragma once

void vb_console_prepare(void);
void vb_console_restore(void);

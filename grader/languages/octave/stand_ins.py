"""Functions that would hang the session, flood it, or fail for want of a screen."""

from grader.languages.octave.tokens import words

# Not `hist`, which also counts.
DRAWING = words("""
    addpoints animatedline annotation area axes axis bar bar3 barh beep box boxplot camlight caxis
    cla clabel clc clf clim close colorbar colormap comet comet3 commandwindow compass contour
    contour3 contourf daspect datetick drawnow errorbar ezcontour ezmesh ezplot ezplot3 ezpolar
    ezsurf fcontour feather figure fill fill3 fimplicit findobj fmesh fplot fplot3 fsurf gca gcf get
    getframe graphics_toolkit grid heatmap histogram histogram2 hold home image imagesc imshow
    legend light lighting line linkaxes loglog material mesh meshc meshz movegui movie newplot
    nexttile pareto patch pbaspect pcolor pie pie3 plot plot3 plotmatrix plotyy polar polarplot
    print quiver quiver3 rectangle refresh ribbon rotate3d saveas savefig scatter scatter3 semilogx
    semilogy set sgtitle shading shg sound soundsc spy stairs stem stem3 streamline subplot subtitle
    surf surface surfc surfl text tiledlayout title trimesh triplot trisurf view waitbar
    waitforbuttonpress waterfall xlabel xlim xline xtickangle xticklabels xticks ylabel ylim yline
    ytickangle yticklabels yticks yyaxis zlabel zlim zoom zticklabels zticks
""")
# These are also common names of variables, and one that was never set must stay an error.
_ALSO_VARIABLES = words("""area axis box fill grid histogram home image light line material mesh
    movie set sound surface text title view zoom""")

_NOTHING = "varargout = num2cell (zeros (1, nargout));"
_UNSET = """if (nargout > nargin) error ("Octave:undefined-function", "'{}' undefined"); endif;"""
_REFUSAL = 'error ("grade:keyboard", "{} waits for the keyboard");'


def stand_ins() -> dict[str, str]:
    """The text of each one's file, by the file's name."""
    bodies = dict.fromkeys((*DRAWING, "submit"), _NOTHING)
    bodies |= {name: f"{_UNSET.format(name)} {_NOTHING}" for name in _ALSO_VARIABLES}
    bodies |= {name: _REFUSAL.format(name) for name in ("input", "keyboard", "kbhit")}
    bodies["pause"] = 'if (nargin > 0) builtin ("pause", varargin{:}); endif'
    # Octave formats some error messages with another program, which a child cannot start.
    bodies["__makeinfo__"] = "varargout = {varargin{1}, 0};"
    return {
        f"{name}.m": f"function varargout = {name} (varargin)\n  {body}\nendfunction\n"
        for name, body in bodies.items()
    }

"""Stand-ins for the Octave functions that draw, wait for a person, or end the session."""

from pathlib import Path

GRAPHICS = """
    animatedline addpoints annotation area axes axis bar bar3 barh box boxplot camlight caxis cla
    clabel clf clim close colorbar colormap comet compass contour contour3 contourf daspect
    datetick drawnow errorbar exportgraphics ezplot feather figure fill fill3 findobj fplot gca
    gcf get getframe grid gscatter heatmap histogram hold image imagesc imshow legend light
    lighting line linkaxes loglog material mesh meshc meshz montage newplot nexttile orient patch
    pbaspect pcolor pie plot plot3 plotmatrix plotyy polar polarplot print quiver quiver3
    rectangle refresh rotate3d saveas savefig scatter scatter3 semilogx semilogy set sgtitle
    shading shg slice spy stairs stem stem3 streamline subplot subtitle surf surface surfc surfl
    text tiledlayout title trimesh triplot trisurf view waitbar waterfall xlabel xlim xline
    xtickangle xticklabels xticks ylabel ylim yline yticklabels yticks yyaxis zlabel zlim zoom
"""
INTERACTIVE = "ginput input inputdlg kbhit keyboard menu questdlg uigetdir uigetfile yes_or_no"
IGNORED = "beep clc dbstop more pause waitforbuttonpress"
# oct2py brings these as class constructors, which outrank any plain file.
CONSTRUCTORS = ("input", "kbhit", "pause", "yes_or_no")

_EXIT = """if nargin && isnumeric(varargin{1}) && varargin{1} ~= 0
    error('it called NAME with status %d', varargin{1});
end
error('pyport:finished', 'it called NAME before it returned');"""


def write_shadows(folder: Path) -> None:
    for names, body in {
        GRAPHICS: "varargout = pyport_plots('NAME', varargin, nargout);",
        INTERACTIVE: "error('NAME waits for a person; pass the value as an input instead');",
        IGNORED: "varargout = num2cell(zeros(1, nargout));",
        "exit quit": _EXIT,
    }.items():
        for name in names.split():
            home = folder / f"@{name}" if name in CONSTRUCTORS else folder
            home.mkdir(exist_ok=True)
            text = f"function varargout = NAME(varargin)\n{body}\nend\n"
            (home / f"{name}.m").write_text(text.replace("NAME", name))
